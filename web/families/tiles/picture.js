// The picture on the tiles: a built-in one, or the player's photo.

import { state, update } from "../../shell/store.js";
import { BUILT_IN_PICTURES } from "./built-in-pictures.js";

/** The photo has its own database, so that it takes no room from the saved games. */
const DATABASE = "huarong-photo-v1";
const STORE = "photos";
const KEY = "tiles";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return (await resultOf(opening)).transaction(STORE, mode).objectStore(STORE);
}

/** @returns {Promise<Blob | undefined>} */
async function loadPhoto() {
  const bytes = await resultOf((await openStore("readonly")).get(KEY));
  return bytes && new Blob([bytes], { type: "image/jpeg" });
}

/** It is kept as bytes, since Safari stores no Blob in a private window. @param {Blob} photo */
export async function storePhoto(photo) {
  const bytes = await photo.arrayBuffer();
  const { transaction } = (await openStore("readwrite")).put(bytes, KEY);
  // A full disk is reported only when the transaction ends.
  await new Promise((resolve, reject) => {
    transaction?.addEventListener("complete", resolve);
    transaction?.addEventListener("abort", () => reject(transaction.error));
  });
}

export const PHOTO = "photo";

/** Each picture's address, or null while it has none. @type {Map<string, string | null>} */
const addresses = new Map();

/** @param {Blob | undefined} photo */
export function showPhoto(photo) {
  const old = addresses.get(PHOTO);
  if (old) URL.revokeObjectURL(old);
  addresses.set(PHOTO, photo ? URL.createObjectURL(photo) : null);
  update();
}

/** A picture as a CSS image. There is none for plain tiles, or for a photo that this browser does not have. */
export function imageOf(name = state.saved.settings.picture ?? "") {
  if (!addresses.has(name)) {
    const source = Object.hasOwn(BUILT_IN_PICTURES, name) ? BUILT_IN_PICTURES[name]?.() : undefined;
    addresses.set(name, source ? URL.createObjectURL(new Blob([source], { type: "image/svg+xml" })) : null);
    if (name === PHOTO) loadPhoto().then(showPhoto, () => {});
  }
  const address = addresses.get(name);
  return address ? `url("${address}")` : null;
}
