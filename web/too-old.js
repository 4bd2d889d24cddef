// Tells the user of a browser that is too old why the page is empty or broken. It is a classic script, in syntax
// that browsers have read since 2016, because such a browser may fail on the page's modules.

addEventListener("load", () => {
  // Each is among the last features to arrive in Chrome 109, Firefox 115 or Safari 16.4.
  const isRecent =
    "DecompressionStream" in window && "MathMLElement" in window && CSS.supports("height", "1dvh");
  if (isRecent) return;
  const message = document.createElement("p");
  message.setAttribute("role", "alert");
  message.style.cssText = "margin: 0; padding: 1em; background: #fff3cd; color: #3b2f00";
  message.textContent =
    "This browser is too old for the game, which needs Chrome 109, Firefox 115, Safari 16.4 (iOS 16.4) or later. " +
    "此浏览器版本过旧。本游戏需要 Chrome 109、Firefox 115、Safari 16.4（iOS 16.4）或更新的版本。";
  document.body.insertBefore(message, document.body.firstChild);
});
