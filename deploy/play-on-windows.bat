@echo off
rem Double-click this on Windows to play. The first start sets Table Companion up.
setlocal
if not exist "%~dp0laptop.py" goto still_zipped

rem The newest Python may be too new for the libraries, so a known one comes first.
set "recent=import sys; sys.exit(sys.version_info < (3, 11))"
set "python=py -3.13"
%python% -c "%recent%" >nul 2>&1
if "%errorlevel%"=="0" goto play
set "python=py -3"
%python% -c "%recent%" >nul 2>&1
if "%errorlevel%"=="0" goto play
set "python=python"
%python% -c "%recent%" >nul 2>&1
if "%errorlevel%"=="0" goto play
echo Table Companion needs Python 3.11 or later, and this computer does not have it.
echo Install Python 3.13 from https://www.python.org/downloads/ and double-click this file again.
goto stay_open

:still_zipped
echo This file must stay in the deploy folder of Table Companion, outside the ZIP file.
echo Right-click the ZIP file, choose Extract All, and double-click this file in the new folder.
goto stay_open

:play
%python% "%~dp0laptop.py" %*
if "%errorlevel%"=="0" exit /b 0

:stay_open
echo.
pause
exit /b 1
