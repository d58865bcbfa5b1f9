/** What a browser is shown at an address that has no page. */

import { t } from "../lib/i18n.js";
import { showFailure, startPage } from "../lib/page.js";

await startPage({ areas: [], draw: () => showFailure(new Error(t("page.missing"))) });
