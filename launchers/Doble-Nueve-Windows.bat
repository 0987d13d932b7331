@echo off
rem Installs Doble Nueve from the folder above this one, if it has changed, and starts it.
rem Only installing needs the internet. uv brings its own Python.
setlocal
title Doble Nueve
set "PROGRAM=%LOCALAPPDATA%\doblenueve-program"
set "UV_UNMANAGED_INSTALL=%PROGRAM%\uv"
set "PATH=%UV_UNMANAGED_INSTALL%;%PATH%"
set "VERSION=%~dp0..\tournaments\project\program.py"

fc /b "%VERSION%" "%PROGRAM%\installed" >nul 2>&1 && goto run
echo Instalando Doble Nueve; tarda unos minutos. / Installing; this takes a few minutes.
where uv >nul 2>&1 || powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
uv venv --quiet --allow-existing --python ">=3.11" "%PROGRAM%\venv" || goto failed
uv pip install --quiet --reinstall-package doblenueve --python "%PROGRAM%\venv\Scripts\python.exe" "%~dp0.." || goto failed
copy /y "%VERSION%" "%PROGRAM%\installed" >nul
goto run

:failed
echo No se pudo instalar. Conectate a internet y repite. / Not installed. Go online and try again.
if not exist "%PROGRAM%\venv\Scripts\doblenueve.exe" (pause & exit /b 1)

:run
"%PROGRAM%\venv\Scripts\doblenueve.exe" %* || pause
