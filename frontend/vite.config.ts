import { defineConfig } from "vite";

export default defineConfig({
  base: "./", // A proxy may serve the page under any prefix.
  build: {
    outDir: "../server/static",
    emptyOutDir: true,
    assetsInlineLimit: 0, // The content security policy allows no data: URL.
    license: { fileName: "licenses.md" },
    rolldownOptions: { input: ["index.html", "locked.html"] },
  },
});
