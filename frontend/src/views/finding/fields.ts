import { go, type Place } from "../../place";

/** A form's submit handler, which puts its fields in the address. */
export const submitTo = (place: Place) => (event: SubmitEvent) => {
  event.preventDefault();
  go({ ...place, ...Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement)) });
};
