@echo off
rem Installs Doble Nueve from the folder above this one, if it has changed, and starts it.
rem Only installing needs the internet. uv brings its own Python.
setlocal
title Doble Nueve
rem Every library in the lock has a wheel for it on x86-64, which Windows on Arm runs too.
set "PYTHON=3.13"
set "PROGRAM=%LOCALAPPDATA%\doblenueve-program"
set "VENV=%PROGRAM%\python-%PYTHON%"
set "UV_UNMANAGED_INSTALL=%PROGRAM%\uv"
set "PATH=%UV_UNMANAGED_INSTALL%;%PATH%"
set "VERSION=%~dp0..\tournaments\project\program.py"
set "LOCK=%~dp0..\requirements\lock.txt"

rem Out of a ZIP, Windows takes only the file that was clicked.
if not exist "%LOCK%" goto packed
if not exist "%VENV%\Scripts\doblenueve.exe" goto install
fc /b "%VERSION%" "%VENV%\version" >nul 2>&1
if errorlevel 1 goto install
fc /b "%LOCK%" "%VENV%\lock" >nul 2>&1
if errorlevel 1 goto install
goto run

:packed
echo Primero descomprime el ZIP: clic derecho, "Extraer todo". Luego abre este archivo en la carpeta nueva.
echo Unpack the ZIP first: right-click it, "Extract All". Then open this file in the new folder.
pause
exit /b 1

:install
echo Instalando Doble Nueve; tarda unos minutos. / Installing; this takes a few minutes.
where uv >nul 2>&1
if errorlevel 1 powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
uv venv --quiet --allow-existing --python "cpython-%PYTHON%-windows-x86_64-none" "%VENV%"
if errorlevel 1 goto failed
uv pip install --quiet --python "%VENV%\Scripts\python.exe" --only-binary :all: -r "%LOCK%"
if errorlevel 1 goto failed
uv pip install --quiet --python "%VENV%\Scripts\python.exe" --no-deps --no-build-isolation --reinstall-package doblenueve "%~dp0.."
if errorlevel 1 goto failed
copy /y "%VERSION%" "%VENV%\version" >nul
copy /y "%LOCK%" "%VENV%\lock" >nul
rem Where 0.1.0 was installed.
if exist "%PROGRAM%\venv" rmdir /s /q "%PROGRAM%\venv"
goto run

:failed
echo No se pudo instalar. Conectate a internet y repite. / Not installed. Go online and try again.
if not exist "%VENV%\Scripts\doblenueve.exe" set "VENV=%PROGRAM%\venv"
if not exist "%VENV%\Scripts\doblenueve.exe" (pause & exit /b 1)

:run
"%VENV%\Scripts\doblenueve.exe" %*
if not "%errorlevel%"=="0" pause
