/** Pictures that wait to be uploaded. A photo is too large for local storage, so they are in IndexedDB. */

/** Enough for this tab, where a private window has no database. @type {Map<string, Blob>} */
const held = new Map();

/** @param {IDBRequest} asked */
const answerTo = (asked) =>
  new Promise((resolve, reject) => {
    asked.onsuccess = () => resolve(asked.result);
    asked.onerror = () => reject(asked.error);
  });

/** @param {(store: IDBObjectStore) => IDBRequest} use */
async function stored(use) {
  let database;
  try {
    const opening = indexedDB.open("hardtack-outbox");
    opening.onupgradeneeded = () => opening.result.createObjectStore("pictures");
    database = await answerTo(opening);
    return await answerTo(use(database.transaction("pictures", "readwrite").objectStore("pictures")));
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}

/** @param {string} name @param {Blob} picture */
export async function keepPicture(name, picture) {
  held.set(name, picture);
  await stored((store) => store.put(picture, name));
}

/** @param {string} name @returns {Promise<Blob | undefined>} */
export const pictureOf = async (name) => held.get(name) ?? stored((store) => store.get(name));

/** @param {string} name */
export function dropPicture(name) {
  held.delete(name);
  stored((store) => store.delete(name));
}
