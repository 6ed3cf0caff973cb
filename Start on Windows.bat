@echo off
rem Double-click this. It installs what is needed the first time, and opens the host's page.
setlocal
title Proxima Companion
if not exist "%~dp0install\start.py" (
    echo Unpack the whole zip first: right-click it, and choose Extract All.
    goto failed
)
rem Without Python, "python" is a link to the Store, which fails this check.
for %%P in ("py -3.13" "py -3.14" "py -3.12" "py -3.11" "python") do (
    %%~P "%~dp0install\check_python.py" >nul 2>nul
    if not errorlevel 1 (
        set "PYTHON=%%~P"
        goto found
    )
)
echo Proxima Companion needs a 64-bit (x64) Python 3.11 to 3.14, and none was found.
echo Install Python 3.13 from https://www.python.org/downloads/windows/
echo and then double-click this file again.
goto failed

:found
%PYTHON% "%~dp0install\start.py" %*
if "%errorlevel%"=="0" exit /b 0

:failed
pause
exit /b 1
