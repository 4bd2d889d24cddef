import assert from "node:assert/strict";
import { test } from "node:test";
import { notices } from "../../scripts/notices.js";

test("the notices name what is linked, each with its licence's text", () => {
  const [engine, program] = [
    notices("huarong-wasm", "wasm32-unknown-unknown"),
    notices("huarong", "x86_64-unknown-linux-gnu"),
  ];
  assert.match(engine, /^png \d.*Permission is hereby granted/ms);
  // This crate's licence asks for a second notice besides MIT's.
  assert.match(engine, /^encoding_rs \d.*Copyright © WHATWG/ms);
  assert.doesNotMatch(engine, /^(axum|proptest) \d/m);
  assert.match(program, /^axum \d/m);
});
