refreshAgain = { call refreshMap; sleep 0.15; [] spawn refreshAgain };
[] spawn refreshAgain;
