@echo off
rem Windows: runs the bot, and starts it again if it fails. See docs\hosting.md.
title Dudo
cd /d "%~dp0.."
:again
".venv\Scripts\dudo.exe" run
if %errorlevel% equ 0 exit /b
timeout /t 15
goto again
