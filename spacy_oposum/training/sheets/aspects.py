from .reading import saved_seeds as saved_seeds
