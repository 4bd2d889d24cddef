// The user's photos. They have their own database, so that they take no room from the saved games.

const DATABASE = "huarong-photo-v1";
const STORE = "photos";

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

/** A full disk is reported only when the transaction ends. @param {IDBRequest} request */
const committed = ({ transaction }) =>
  new Promise((resolve, reject) => {
    transaction?.addEventListener("complete", resolve);
    transaction?.addEventListener("abort", () => reject(transaction.error));
  });

/** @param {string} key */
export const getPhoto = async (key) => resultOf((await openStore("readonly")).get(key));

/**
 * @param {string} key
 * @param {unknown} value It must hold bytes and no Blob, which Safari does not store in a private window.
 */
export const putPhoto = async (key, value) => committed((await openStore("readwrite")).put(value, key));

/** @param {string} key */
export const deletePhoto = async (key) => committed((await openStore("readwrite")).delete(key));
