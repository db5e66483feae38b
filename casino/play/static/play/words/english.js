// Gives English to a program that is not one of this site's pages, and so was sent no catalogue.

import { useWords } from "../words.js";
import words from "./en.json" with { type: "json" };

useWords({ language: "en", words });
