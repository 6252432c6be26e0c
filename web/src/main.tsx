/** The playground. */

import "./styles/base.css";
import "./styles/stage.css";
import "./styles/play.css";
import "./styles/workspace.css";
import "./styles/panels.css";
import "./styles/editor.css";

import { App } from "./App.tsx";
import { fetchOwn } from "./share/download.ts";
import { start } from "./start.tsx";

void start(
  fetchOwn("puzzle.wasm").then((response) => response.arrayBuffer()),
  <App />,
);
