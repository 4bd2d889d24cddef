// The picture on the tiles: a built-in one, or the player's photo.

import { getPhoto, putPhoto } from "../../shell/photo-store.js";
import { state, update } from "../../shell/store.js";
import { BUILT_IN_PICTURES } from "./built-in-pictures.js";

const KEY = "tiles";

/** @returns {Promise<Blob | undefined>} */
async function loadPhoto() {
  const bytes = await getPhoto(KEY);
  return bytes && new Blob([bytes], { type: "image/jpeg" });
}

/** @param {Blob} photo */
export const storePhoto = async (photo) => putPhoto(KEY, await photo.arrayBuffer());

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
