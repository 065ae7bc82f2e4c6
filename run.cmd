@echo off
rem run [ARGUMENTS]   open the window, or run any svmgui command
rem run test [...]    run the tests
rem run bundle        build the executable bundle and its archive in dist\
rem run dev COMMAND   run a command with the development tools installed
rem The first run sets everything up. It needs only Python with pip.
setlocal
set "here=%~dp0."
set "uv=%here%\.uv\bin\uv.exe"

if exist "%uv%" goto ready
set "python=py -3"
py -3 --version >nul 2>&1
if errorlevel 1 set "python=python"
%python% -m pip install --quiet --target "%here%\.uv" uv 1>&2
if exist "%uv%" goto ready
echo run: this needs Python 3 with pip, from python.org 1>&2
exit /b 2

:ready
if "%~1"=="test" goto test
if "%~1"=="bundle" goto bundle
if "%~1"=="dev" goto dev
"%uv%" run --quiet --project "%here%" --no-dev svmgui %*
exit /b %errorlevel%

:test
rem The arguments begin with "test", which completes the name of pytest.
"%uv%" run --quiet --directory "%here%" py%*
exit /b %errorlevel%

:bundle
"%uv%" run --quiet --directory "%here%" python -m tools.bundle
exit /b %errorlevel%

:dev
set arguments=%*
"%uv%" run --quiet --project "%here%" %arguments:~4%
exit /b %errorlevel%
