import { render } from "preact";
import { font } from "./picture/marks";
import { App } from "./views/App";

// Pictures measure their text, which they can only do once the font is there.
document.fonts.load(font(13), "Aāμ").finally(() => render(<App />, document.body));
