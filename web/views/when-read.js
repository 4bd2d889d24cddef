// Lets an editor wait for the engine before it uses what was typed.

/**
 * Settles once the draft's newest change has been read, even one that is made meanwhile.
 * @param {{ pendingRead: Promise<unknown> }} draft
 */
export async function whenRead(draft) {
  let awaited;
  while (awaited !== draft.pendingRead) {
    awaited = draft.pendingRead;
    await awaited;
  }
}
