import { sendToken } from "./token";

document.querySelector("form")?.addEventListener("submit", sendToken);
