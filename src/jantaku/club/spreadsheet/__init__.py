"""Results from spreadsheets, and as CSV for them."""
