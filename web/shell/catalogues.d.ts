// `locales/NAME.json.js` is that catalogue as a module. The server and the site's build both provide it, since
// importing JSON itself needs Firefox 138 or Safari 17.2.

declare module "*.json.js" {
  const words: Record<string, { en: string; zh: string }>;
  export default words;
}
