why: The exposed spread the disease too, before they are infectious.
find: 'transmission * susceptible * infectious / population'
replace: 'transmission * susceptible * (infectious + exposed) / population'
