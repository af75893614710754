title: The chemical elements
description: eighty-three elements from hydrogen to bismuth, and what makes one a metal
source:
  - "CRC Handbook of Chemistry and Physics (Pauling electronegativity, density in g/cm³), NIST Atomic Spectra Database (first ionisation energy), and Cordero and others, 2008 (covalent radius); all rounded from the tables of the Python package mendeleev 1.4"
note: Boron, silicon, germanium, arsenic, antimony and tellurium count as metalloids. The state is that at room temperature. A blank electronegativity has no value in the source.
decision: [kind]
names: {ionisation_eV: ionisation, radius_pm: radius}
scales:
  electronegativity: {ordinal: [1.5, 2, 2.5]}
  ionisation_eV: {ordinal: [6, 8, 10]}
  radius_pm: {downward: [120, 150]}
  density: {ordinal: [3, 8]}
views:
  grip:
    title: How firmly an atom holds its electrons
    attributes: [ionisation_eV, electronegativity]
  blocks:
    title: Ionisation and density, block by block
    attributes: [block]
    inner: [ionisation ≥ 8, ionisation ≥ 10, density ≥ 8]
  solids:
    title: The solids of the p block
    attributes: [radius_pm, ionisation_eV]
    where: [block = p, state = solid]
