// The commands of isolde-prove. Each sets `error` where its status is STATUS_REJECTED or STATUS_FAILED.
#pragma once

#include "prove/flags.h"

Status command_split(const Flags *flags, Error *error);
Status command_run(const Flags *flags, Error *error);
Status command_status(const Flags *flags, Error *error);
Status command_merge(const Flags *flags, Error *error);
Status command_check(const Flags *flags, Error *error);
Status command_certify(const Flags *flags, Error *error);
Status command_deepen(const Flags *flags, Error *error);
Status command_book(const Flags *flags, Error *error);
Status command_estimate(const Flags *flags, Error *error);
