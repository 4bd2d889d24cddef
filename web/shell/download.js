// Offers files to save.

import { h } from "./dom.js";
import { t } from "./language.js";

/** No event says that a download has begun, so its content is kept for this long. */
const DOWNLOAD_MILLISECONDS = 60_000;

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  // WeChat's own browser drops a download without a word. An alert is seen above any dialog.
  if (navigator.userAgent.includes("MicroMessenger")) {
    alert(t("download.wechat"));
    return;
  }
  const address = URL.createObjectURL(content);
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), DOWNLOAD_MILLISECONDS);
}
