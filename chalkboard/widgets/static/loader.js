// The one script that Streamlit is given. It hands each update to the module that Python named.
export default async function (streamlit) {
  const data = JSON.parse(streamlit.data);
  const host = streamlit.parentElement;
  const url = (path) => new URL(path, document.baseURI).href;
  host.latest = data;
  const module = await import(url(`${data.urls.static}${data.module}.js`));
  if (!window.chalkboardStyles) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet" });
    window.chalkboardStyles = new Promise((done) => (link.onload = link.onerror = done));
    link.href = url(`${data.urls.static}components.css`);
    document.head.append(link);
  }
  await window.chalkboardStyles;
  // Streamlit also cleans up after an update that another overtook, while the component is still on show.
  const cleanUp = () => setTimeout(() => host.isConnected || host.view?.dispose?.());
  if (host.latest !== data) return cleanUp;
  host.view ??= new module.default(host);
  Object.assign(host.view, { data, send: streamlit.setStateValue, trigger: streamlit.setTriggerValue });
  host.view.update();
  return cleanUp;
}
