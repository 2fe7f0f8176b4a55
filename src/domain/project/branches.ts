/** What the branch that everyone merges into is usually called, the likeliest first. */
export const USUAL_BASES = ["main", "master", "trunk", "develop"];
