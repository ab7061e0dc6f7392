@echo off
rem The stipple command of an assembled application, on Windows.
setlocal EnableExtensions DisableDelayedExpansion
for %%a in ("%~dp0..") do set "app=%%~fa"

set "jdk="
if defined JAVA_HOME call :try "%JAVA_HOME%"
for %%j in (java.exe) do if not "%%~$PATH:j"=="" call :try "%%~dp$PATH:j.."
for %%v in ("Eclipse Adoptium" Java Microsoft Zulu "Amazon Corretto") do call :tryEach "%%~v"
if not defined jdk (
  echo Stipple needs JDK 25 or newer and found none. Install one from https://adoptium.net, and set JAVA_HOME if it is in an unusual place.>&2
  exit /b 1
)

rem The editor keeps its settings here, and the modules that its Plugins dialog installs.
set "user=%APPDATA%\stipple\0.1"

rem Nearly all that reading a file allocates stays, and a large young generation would be a second copy.
set "heap=-XX:NewRatio=1"
if "%~1"=="info" set "heap=-XX:NewRatio=12"
if "%~1"=="convert" set "heap=-XX:NewRatio=12"

"%jdk%\bin\java.exe" "@%app%\launcher\command.options" -XX:InitialRAMPercentage=3 %heap% ^
  "-Dstipple.editor=%app%\launcher\stipple64.exe" "-Dstipple.user=%user%" %STIPPLE_JAVA_OPTIONS% ^
  -cp "%user%\modules\*;%app%\stipple\modules\*;%app%\splats\modules\*" org.stipple.cli.Stipple %*
exit /b %errorlevel%

rem Tries the JDKs of one vendor.
:tryEach
if not exist "%ProgramFiles%\%~1" exit /b
pushd "%ProgramFiles%\%~1"
for /d %%h in (*) do call :try "%%~fh"
popd
exit /b

rem Sets jdk to the given home, if that is the first of version 25 or newer.
:try
if defined jdk exit /b
if not exist "%~1\release" exit /b
set "release=0"
for /f "usebackq tokens=1,2 delims==" %%k in ("%~1\release") do if "%%k"=="JAVA_VERSION" set "release=%%~l"
for /f "delims=.-" %%n in ("%release%") do if %%n GEQ 25 set "jdk=%~f1"
exit /b
