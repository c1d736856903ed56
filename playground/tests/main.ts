// One program, so that the tests share a browser.

import "./bindings";
import "./paths";
import "./battle";
import "./puzzles";
