/** A page is light or dark as the browser is. */

export function followColourScheme(): void {
  const query = matchMedia("(prefers-color-scheme: dark)");
  query.onchange = () => document.documentElement.classList.toggle("dark", query.matches);
  document.documentElement.classList.toggle("dark", query.matches);
}
