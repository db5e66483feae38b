// Lets the client say `Api.Wallet` with no import. The kit imports it, and so adds no global name.

export as namespace Api;
export * from "./api.js";
