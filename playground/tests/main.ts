// One program, so that the tests share a browser.

import "./bindings";
import "./paths";
import "./paths-editing";
import "./paths-questions";
import "./battle";
import "./traffic";
import "./puzzles";
import "./every-tab";
import "./firefox";
