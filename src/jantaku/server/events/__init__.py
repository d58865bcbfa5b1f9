"""Tournaments: the pages that follow one, the referee's desk, links, online tables and reports."""
