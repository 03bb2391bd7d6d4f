/** A token form's handler. The server trades the token for a cookie, and returns to this view. */
export function sendToken(event: Event): void {
  event.preventDefault();
  const typed = String(new FormData(event.currentTarget as HTMLFormElement).get("token"));
  const here = new URL(location.href);
  here.searchParams.set("token", typed.trim().replace(/.*[?&]token=/, "")); // Or the whole link.
  location.replace(here);
}
