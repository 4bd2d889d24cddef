// A user's picture as the engine is sent it.

import { base64Of, jpegOf, pngOf } from "../../engine/encode.js";
import { MAX_PICTURE_BYTES } from "../../engine/transport.js";
import { reduced } from "../../photo/decode.js";

/** @import { Photo } from "../../shell/family.js" */
/** @typedef {Photo & { width: number, height: number, base64: string }} SentPhoto All places are in the pixels that are sent. */

/** A screenshot's walls may be one pixel thick, so one of up to this size goes as it is. A 4K screen has 8.3 million. */
const MAX_WHOLE_PIXELS = 9_000_000;
/** A PNG of more than this is a photograph's, whose walls are several pixels thick. */
const MAX_WHOLE_BYTES = 3_000_000;
const MAX_REDUCED_SIDE = 2560;

/** @type {(photo: Photo) => Promise<SentPhoto>} */
export async function encodePhoto(photo) {
  let sent = photo.canvas;
  let file = sent.width * sent.height <= MAX_WHOLE_PIXELS ? await pngOf(sent) : null;
  if (!file || file.size > MAX_WHOLE_BYTES) {
    sent = reduced(sent, MAX_REDUCED_SIDE);
    // The server bounds a request and reads JPEG. The engine in a worker does neither.
    file = await (Number.isFinite(MAX_PICTURE_BYTES) ? jpegOf(sent, MAX_PICTURE_BYTES) : pngOf(sent));
  }
  return { ...photo, width: sent.width, height: sent.height, base64: await base64Of(file) };
}
