/** The recipes that an investigator needs. The others are for comparing methods, through the API. */
export const TRAININGS = { default: "Full", quick: "Quick" };

export const recipeName = ({ recipe }) => TRAININGS[recipe.base] ?? recipe.base;
