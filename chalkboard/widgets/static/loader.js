// The one script that Streamlit is given. It hands each update to main.js, whose folder Python fills in.
let main;

export default async function (streamlit) {
  // A tab may outlive a release, and two releases' scripts cannot share a page.
  if ((document.documentElement.dataset.release ??= "STATIC_URL/") !== "STATIC_URL/")
    return location.reload();
  try {
    // One promise for all, so that updates keep their order.
    main ??= import(new URL("STATIC_URL/main.js", document.baseURI).href);
    return await (await main).show(streamlit);
  } catch (error) {
    if (!/import|module/i.test(String(error))) throw error;
    // A browser never fetches a failed module again. No control exists yet, so a reload loses nothing.
    const connected = () => document.querySelector("[data-test-connection-state=CONNECTED]");
    setInterval(() => connected() && location.reload(), 3000);
  }
}
