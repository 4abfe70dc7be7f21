#pragma once
extern int T[32];
