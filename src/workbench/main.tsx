import { render } from "preact";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/shell.css";
import "./styles/content.css";
import { App } from "./shell/app.tsx";

render(<App />, document.body);
