// What embed.html runs: one <tick-scope> that fills an iframe, set up from the address.

import "../embed.ts";

const element = document.createElement("tick-scope");
const query = new URLSearchParams(location.search);
for (const name of ["example", "view", "fps", "speed", "theme"]) {
  const value = query.get(name);
  if (value !== null) element.setAttribute(name, value);
}
for (const name of ["readonly", "autoplay"]) {
  element.toggleAttribute(name, !["0", "false"].includes(query.get(name) ?? "0"));
}

function showLink(): void {
  if (location.hash) element.setAttribute("link", location.hash.slice(1));
  else element.removeAttribute("link");
}

showLink();
addEventListener("hashchange", showLink);
document.body.replaceChildren(element);
