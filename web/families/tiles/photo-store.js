// The player's photo. It has a database of its own, so that it takes no room from the saved games.

const NAME = "huarong-photo-v1";
const SHELF = "photos";
const KEY = "tiles";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function shelf(mode) {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
  return (await resultOf(opening)).transaction(SHELF, mode).objectStore(SHELF);
}

/** @returns {Promise<Blob | undefined>} */
export async function loadPhoto() {
  const bytes = await resultOf((await shelf("readonly")).get(KEY));
  return bytes && new Blob([bytes], { type: "image/jpeg" });
}

/** It is kept as bytes, since Safari stores no Blob in a private window. @param {Blob} photo */
export async function storePhoto(photo) {
  const bytes = await photo.arrayBuffer();
  const { transaction } = (await shelf("readwrite")).put(bytes, KEY);
  // A full disk is reported only when the transaction ends.
  await new Promise((resolve, reject) => {
    transaction?.addEventListener("complete", resolve);
    transaction?.addEventListener("abort", () => reject(transaction.error));
  });
}
