// Which picture the tiles carry.

import { state, update } from "../../shell/store.js";
import { PAINTINGS } from "./paintings.js";
import { loadPhoto } from "./photo-store.js";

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
    const painting = Object.hasOwn(PAINTINGS, name) ? PAINTINGS[name]?.() : undefined;
    addresses.set(
      name,
      painting ? URL.createObjectURL(new Blob([painting], { type: "image/svg+xml" })) : null,
    );
    if (name === PHOTO) loadPhoto().then(showPhoto, () => {});
  }
  const address = addresses.get(name);
  return address ? `url("${address}")` : null;
}
