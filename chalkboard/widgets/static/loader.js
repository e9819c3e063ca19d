// The one script that Streamlit is given. It hands each update to main.js, whose folder Python fills in.
export default async function (streamlit) {
  try {
    return await (await import(new URL("STATIC_URL/main.js", document.baseURI).href)).show(streamlit);
  } catch (error) {
    if (!/import|module/i.test(String(error))) throw error;
    // A browser never fetches a failed module again. No control exists yet, so a reload loses nothing.
    const connected = () => document.querySelector("[data-test-connection-state=CONNECTED]");
    setInterval(() => connected() && location.reload(), 3000);
  }
}
