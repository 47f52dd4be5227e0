"landingZone" addPublicVariableEventHandler { call showLandingZone };
