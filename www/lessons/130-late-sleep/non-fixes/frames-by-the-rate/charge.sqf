[{ call detonate }, [], ceil (0.51 * diag_fps)] call CBA_fnc_execAfterNFrames;
