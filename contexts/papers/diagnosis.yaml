title: Symptoms by degree
description: "a: headache; b: blood pressure; c: nausea; d: loss of appetite; e: cough; f: fatigue"
source: "Hu Xiaokang, Wang Junhong (2016). Rule extraction method based on compatibility fuzzy concept. CAAI Transactions on Intelligent Systems 11(3), 352-358"
window: [0.5, 1]
