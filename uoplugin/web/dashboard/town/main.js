import { watch } from "../js/watch.js";
import * as boards from "./boards.js";
import { query } from "./focus.js";
import * as folk from "./folk.js";
import * as header from "./header.js";
import * as streets from "./streets.js";
import * as talk from "./talk.js";

watch([header, talk, streets, boards, folk], query);
