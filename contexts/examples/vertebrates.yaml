title: Vertebrates with gaps
description: familiar animals, with four cells left unknown on purpose
source: common zoological knowledge
completion: recommended
