// Macros that are assumed when a script uses them and nothing defines them.
// A name that ends in _n stands for _1 to _9, and a last parameter REST takes all the remaining arguments.

// The config parser's own.
#define __EVAL(REST) (REST)
#define __EXEC(REST)

// The rest give CBA's and ACE's common macros the meaning that their manuals describe.
#define MAINPREFIX x
#define PREFIX TAG
#define COMPONENT main
#define ADDON PREFIX##_##COMPONENT
#define QADDON #ADDON
#define QUOTE(text) #text
#define DOUBLES(a,b) a##_##b
#define TRIPLES(a,b,c) a##_##b##_##c
#define ARR_n(REST) REST
#define FORMAT_n(REST) format [REST]

// Names
#define GVAR(name) ADDON##_##name
#define EGVAR(part,name) PREFIX##_##part##_##name
#define GVARMAIN(name) PREFIX##_##name
#define FUNC(name) ADDON##_fnc_##name
#define DFUNC(name) FUNC(name)
#define LINKFUNC(name) FUNC(name)
#define EFUNC(part,name) PREFIX##_##part##_fnc_##name
#define DEFUNC(part,name) EFUNC(part,name)
#define FUNCMAIN(name) PREFIX##_fnc_##name
#define QGVAR(name) #GVAR(name)
#define QEGVAR(part,name) #EGVAR(part,name)
#define QGVARMAIN(name) #GVARMAIN(name)
#define QFUNC(name) #FUNC(name)
#define QEFUNC(part,name) #EFUNC(part,name)
#define QFUNCMAIN(name) #FUNCMAIN(name)
#define QQGVAR(name) #QGVAR(name)
#define QQEGVAR(part,name) #QEGVAR(part,name)
#define QQFUNC(name) #QFUNC(name)
#define QQEFUNC(part,name) #QEFUNC(part,name)

// Texts
#define LSTRING(key) QUOTE(STR_##ADDON##_##key)
#define ELSTRING(part,key) QUOTE(STR_##PREFIX##_##part##_##key)
#define CSTRING(key) QUOTE($STR_##ADDON##_##key)
#define ECSTRING(part,key) QUOTE($STR_##PREFIX##_##part##_##key)
#define LLSTRING(key) (localize LSTRING(key))
#define LELSTRING(part,key) (localize ELSTRING(part,key))

// Files
#define PATHTOEF(part,file) \MAINPREFIX\PREFIX\addons\part\file
#define PATHTOF(file) PATHTOEF(COMPONENT,file)
#define QPATHTOEF(part,file) #PATHTOEF(part,file)
#define QPATHTOF(file) #PATHTOF(file)
#define COMPILE_FILE(name) compile preprocessFileLineNumbers QPATHTOF(name.sqf)
#define COMPILE_SCRIPT(name) COMPILE_FILE(name)
#define PREP(name) FUNC(name) = COMPILE_FILE(fnc_##name)
#define PREPMAIN(name) FUNCMAIN(name) = COMPILE_FILE(fnc_##name)
#define VERSION_CONFIG
#define PREP_RECOMPILE_START
#define PREP_RECOMPILE_END
#define SCRIPT(name) scriptName #name

// Logging. Debug output is off.
#define LOG(REST)
#define LOG_n(REST)
#define TRACE_n(REST)
#define INFO(REST) diag_log text ("INFO: " + format [REST])
#define INFO_n(REST) INFO(REST)
#define WARNING(REST) diag_log text ("WARNING: " + format [REST])
#define WARNING_n(REST) WARNING(REST)
#define ERROR(REST) diag_log text ("ERROR: " + format [REST])
#define ERROR_n(REST) ERROR(REST)
#define ERROR_MSG(REST) ERROR(REST)
#define ERROR_MSG_n(REST) ERROR(REST)

// Variables
#define INC(target) target = 1 + (target)
#define DEC(target) target = -1 + (target)
#define ADD(target,amount) target = (target) + (amount)
#define SUB(target,amount) target = (target) - (amount)
#define REM(list,item) list = (list) - [item]
#define PUSH(list,item) (list) pushBack (item)
#define MAP(list,code) list = (list) apply code
#define FILTER(list,code) list = (list) select code
#define RETDEF(name,fallback) (if (isNil #name) then {fallback} else {name})
#define RETNIL(name) RETDEF(name,nil)
#define ISNILS(name,fallback) name = RETDEF(name,fallback)
#define ISNIL(name,fallback) ISNILS(GVAR(name),fallback)
#define GETVAR(owner,name,fallback) ((owner) getVariable [#name, fallback])
#define GETMVAR(name,fallback) GETVAR(missionNamespace,name,fallback)
#define GETUVAR(name,fallback) GETVAR(uiNamespace,name,fallback)
#define GETGVAR(name,fallback) GETMVAR(GVAR(name),fallback)
#define GETEGVAR(part,name,fallback) GETMVAR(EGVAR(part,name),fallback)
#define SETVAR(owner,name,value) (owner) setVariable [#name, value]
#define SETMVAR(name,value) SETVAR(missionNamespace,name,value)
#define SETUVAR(name,value) SETVAR(uiNamespace,name,value)

// Types
#define IS_ARRAY(value) ((value) isEqualType [])
#define IS_BOOL(value) ((value) isEqualType true)
#define IS_CODE(value) ((value) isEqualType {})
#define IS_GROUP(value) ((value) isEqualType grpNull)
#define IS_NUMBER(value) ((value) isEqualType 0)
#define IS_SCALAR(value) IS_NUMBER(value)
#define IS_OBJECT(value) ((value) isEqualType objNull)
#define IS_STRING(value) ((value) isEqualType "")
