import { createContext } from "preact";
import { useContext } from "preact/hooks";

const PEOPLE = { one: "person", many: "people" };
const PAPERS = { one: "paper", many: "papers" };

/** What a network's nodes are called. */
export const Noun = createContext(PEOPLE);
export const nounOf = (graph?: string) => (graph === "citation" ? PAPERS : PEOPLE);
export const useNoun = () => useContext(Noun);
