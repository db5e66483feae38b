// Import it before any module of the client that expects to be on a page.

globalThis.location = new URL("https://casino.example/play");
