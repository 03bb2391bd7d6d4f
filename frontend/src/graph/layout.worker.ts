import { backbone } from "./scene";

self.onmessage = (event) => self.postMessage(backbone(event.data));
