/** Refreshes a server-rendered page in place, so that its templates are not duplicated in JavaScript. */

let latestRequestId = 0;

/** Refetches the page, and replaces each `data-live` element that has changed. */
export async function refreshLiveElements() {
  const requestId = ++latestRequestId;
  // On failure the page is unchanged, and the next refresh retries.
  const html = await fetch(location.href)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  if (requestId !== latestRequestId) return;
  const fetchedDocument = new DOMParser().parseFromString(html, "text/html");
  const focusedId = document.activeElement?.id;
  for (const element of document.querySelectorAll("[data-live]")) {
    const replacement = fetchedDocument.getElementById(element.id);
    if (!replacement) continue;
    for (const { id } of element.querySelectorAll("details[open]"))
      fetchedDocument.getElementById(id)?.setAttribute("open", "");
    if (!replacement.isEqualNode(element)) element.replaceWith(replacement);
  }
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
}
