/** Light or dark: as the system is, until the user chooses the other. */

import { useEffect, useState } from "preact/hooks";

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

// Where cookies are blocked, touching the storage throws.
const storage = navigator.cookieEnabled ? localStorage : undefined;

root.dataset.theme = storage?.getItem("theme") ?? "";

const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);

function toggle(): void {
  const dark = !isDark();
  root.dataset.theme = dark === system.matches ? "" : dark ? "dark" : "light";
  storage?.setItem("theme", root.dataset.theme);
  system.dispatchEvent(new Event("change"));
}

export function useTheme() {
  const [dark, setDark] = useState(isDark);
  useEffect(() => {
    const update = () => setDark(isDark());
    system.addEventListener("change", update);
    return () => system.removeEventListener("change", update);
  }, []);
  return { dark, toggle };
}
