deleteVehicle _this;
