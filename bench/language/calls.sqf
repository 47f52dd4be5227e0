// Recursive calls with arguments: the routes across a grid.
routes = {
    params ["_east", "_north"];
    if (_east * _north == 0) exitWith { 1 };
    ([_east - 1, _north] call routes) + ([_east, _north - 1] call routes)
};
systemChat str ([10, 9] call routes);
