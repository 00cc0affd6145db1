// SPDX-License-Identifier: GPL-2.0
/*
 * Stand-ins for the Pi's HDMI output and headphone jack. They have the names, sample formats and
 * mixer controls of vc4_hdmi.c and bcm2835-audio, keep time, and throw the sound away. One more card may
 * be added, with some of the controls of a USB speaker, a Codec Zero or a WM8960 HAT.
 */
#include <linux/hrtimer.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <sound/control.h>
#include <sound/core.h>
#include <sound/pcm.h>
#include <sound/tlv.h>

#define RATE 48000

struct output {
	struct snd_pcm_hardware limits;
	struct snd_card *card;
	struct snd_pcm_substream *stream;
	struct hrtimer timer;
	ktime_t began, period;
	bool running;
};

static struct output hdmi = { .limits = {
	.formats = SNDRV_PCM_FMTBIT_IEC958_SUBFRAME_LE, .channels_min = 2, .period_bytes_min = 256 } };
static struct output jack = { .limits = {
	.formats = SNDRV_PCM_FMTBIT_S16_LE, .channels_min = 1, .period_bytes_min = 1024 } };
static struct output added = { .limits = {
	.formats = SNDRV_PCM_FMTBIT_S16_LE, .channels_min = 1, .period_bytes_min = 1024 } };

static enum hrtimer_restart period_ended(struct hrtimer *timer)
{
	struct output *out = container_of(timer, struct output, timer);

	if (!READ_ONCE(out->running))
		return HRTIMER_NORESTART;
	snd_pcm_period_elapsed(out->stream);
	hrtimer_forward_now(timer, out->period);
	return HRTIMER_RESTART;
}

static int pcm_open(struct snd_pcm_substream *stream)
{
	struct output *out = stream->private_data;
	struct snd_pcm_hardware *hw = &stream->runtime->hw;

	*hw = out->limits;
	hw->info = SNDRV_PCM_INFO_INTERLEAVED | SNDRV_PCM_INFO_MMAP | SNDRV_PCM_INFO_MMAP_VALID;
	hw->rates = SNDRV_PCM_RATE_48000;
	hw->rate_min = hw->rate_max = RATE;
	hw->channels_max = 2;
	hw->buffer_bytes_max = hw->period_bytes_max = 128 * 1024;
	hw->periods_min = 2;
	hw->periods_max = 128;
	out->stream = stream;
	return 0;
}

static int pcm_wait_for_timer(struct snd_pcm_substream *stream)
{
	hrtimer_cancel(&((struct output *)stream->private_data)->timer);
	return 0;
}

static int pcm_trigger(struct snd_pcm_substream *stream, int command)
{
	struct output *out = stream->private_data;

	WRITE_ONCE(out->running, command == SNDRV_PCM_TRIGGER_START);
	if (out->running) {
		out->began = ktime_get();
		out->period = DIV_ROUND_UP(stream->runtime->period_size * NSEC_PER_SEC, RATE);
		hrtimer_start(&out->timer, out->period, HRTIMER_MODE_REL_SOFT);
	}
	return 0;
}

static snd_pcm_uframes_t pcm_pointer(struct snd_pcm_substream *stream)
{
	struct output *out = stream->private_data;
	u64 frames = ktime_us_delta(ktime_get(), out->began) * RATE / USEC_PER_SEC;

	return out->running ? frames % stream->runtime->buffer_size : 0;
}

static const struct snd_pcm_ops pcm_ops = {
	.open = pcm_open, .close = pcm_wait_for_timer, .sync_stop = pcm_wait_for_timer,
	.prepare = pcm_wait_for_timer, .trigger = pcm_trigger, .pointer = pcm_pointer,
};

/* The jack's volume is in hundredths of a decibel, and goes above 0 dB. */
static const DECLARE_TLV_DB_SCALE(jack_decibels, -10239, 1, 1);

static int volume_info(struct snd_kcontrol *control, struct snd_ctl_elem_info *info)
{
	info->type = SNDRV_CTL_ELEM_TYPE_INTEGER;
	info->count = 1;
	info->value.integer.min = -10239;
	info->value.integer.max = 400;
	return 0;
}

static int status_info(struct snd_kcontrol *control, struct snd_ctl_elem_info *info)
{
	info->type = SNDRV_CTL_ELEM_TYPE_IEC958;
	info->count = 1;
	return 0;
}

static int get(struct snd_kcontrol *control, struct snd_ctl_elem_value *value)
{
	value->value.integer.value[0] = control->private_value;
	return 0;
}

static int put(struct snd_kcontrol *control, struct snd_ctl_elem_value *value)
{
	control->private_value = value->value.integer.value[0];
	return 1;
}

static const struct snd_kcontrol_new hdmi_controls[] = {
	{ .iface = SNDRV_CTL_ELEM_IFACE_PCM, .name = "IEC958 Playback Default",
	  .info = status_info, .get = get, .put = put },
	{}
};

static const struct snd_kcontrol_new jack_controls[] = {
	{ .iface = SNDRV_CTL_ELEM_IFACE_MIXER, .name = "PCM Playback Volume",
	  .access = SNDRV_CTL_ELEM_ACCESS_READWRITE | SNDRV_CTL_ELEM_ACCESS_TLV_READ,
	  .info = volume_info, .get = get, .put = put, .tlv.p = jack_decibels },
	{ .iface = SNDRV_CTL_ELEM_IFACE_MIXER, .name = "PCM Playback Switch",
	  .info = snd_ctl_boolean_mono_info, .get = get, .put = put, .private_value = 1 },
	{}
};

#define LEVEL_INFO(top) \
static int up_to_##top(struct snd_kcontrol *control, struct snd_ctl_elem_info *info) \
{ \
	info->type = SNDRV_CTL_ELEM_TYPE_INTEGER; \
	info->count = 1; \
	info->value.integer.max = top; \
	return 0; \
}
LEVEL_INFO(7) LEVEL_INFO(63) LEVEL_INFO(100) LEVEL_INFO(127) LEVEL_INFO(255)

#define LEVEL(label, top, decibels, value) { .iface = SNDRV_CTL_ELEM_IFACE_MIXER, .name = label, \
	.access = SNDRV_CTL_ELEM_ACCESS_READWRITE | SNDRV_CTL_ELEM_ACCESS_TLV_READ, \
	.info = up_to_##top, .get = get, .put = put, .tlv.p = decibels, .private_value = value }
#define SWITCH(label, value) { .iface = SNDRV_CTL_ELEM_IFACE_MIXER, .name = label, \
	.info = snd_ctl_boolean_mono_info, .get = get, .put = put, .private_value = value }

static const DECLARE_TLV_DB_MINMAX(false_decibels, 0, 39);

static const struct snd_kcontrol_new false_range_controls[] = {
	LEVEL("PCM Playback Volume", 100, false_decibels, 0),
	SWITCH("PCM Playback Switch", 1),
	{}
};

static const DECLARE_TLV_DB_SCALE(zero_dac, -8400, 75, 1);
static const DECLARE_TLV_DB_SCALE(zero_headphone, -5700, 100, 0);
static const DECLARE_TLV_DB_SCALE(zero_lineout, -4800, 100, 0);
static const DECLARE_TLV_DB_SCALE(side_path, -2100, 300, 0);

static const struct snd_kcontrol_new codec_zero_controls[] = {
	LEVEL("DAC Volume", 127, zero_dac, 112),
	LEVEL("Headphone Volume", 63, zero_headphone, 49),
	LEVEL("Lineout Volume", 63, zero_lineout, 48),
	LEVEL("DAC EQ1 Volume", 7, side_path, 3),
	SWITCH("Headphone Switch", 0),
	SWITCH("Lineout Switch", 1),
	SWITCH("DAC Soft Mute Switch", 0),
	SWITCH("DAC Invert Switch", 0),
	SWITCH("Mixout Left Mixin Left Switch", 0),
	{}
};

static const DECLARE_TLV_DB_SCALE(wm8960_dac, -12750, 50, 1);
static const DECLARE_TLV_DB_SCALE(wm8960_out, -12100, 100, 1);

static const struct snd_kcontrol_new wm8960_controls[] = {
	LEVEL("Playback Volume", 255, wm8960_dac, 255),
	LEVEL("Headphone Playback Volume", 127, wm8960_out, 109),
	LEVEL("Speaker Playback Volume", 127, wm8960_out, 109),
	LEVEL("Left Output Mixer LINPUT3 Volume", 7, side_path, 0),
	SWITCH("Left Output Mixer LINPUT3 Switch", 0),
	SWITCH("Left Output Mixer PCM Playback Switch", 1),
	SWITCH("PCM Playback -6dB Switch", 0),
	SWITCH("3D Switch", 0),
	{}
};

static const struct {
	const char *id;
	const struct snd_kcontrol_new *controls;
} addable[] = {
	{ "FalseRange", false_range_controls },
	{ "Zero", codec_zero_controls },
	{ "wm8960", wm8960_controls },
};

static char *added_id = "";
module_param_named(add, added_id, charp, 0);
MODULE_PARM_DESC(add, "add the card FalseRange, Zero or wm8960");

static bool with_jack;
module_param_named(jack, with_jack, bool, 0);
MODULE_PARM_DESC(jack, "add the headphone jack, which a Pi 5 lacks");

static struct platform_device *board;

static int add_card(struct output *out, const char *id, const char *driver, const char *name,
		    const struct snd_kcontrol_new *controls)
{
	struct snd_pcm *pcm;
	int error = snd_card_new(&board->dev, -1, id, THIS_MODULE, 0, &out->card);

	error = error ?: snd_pcm_new(out->card, name, 0, 1, 0, &pcm);
	for (; !error && controls->name; controls++)
		error = snd_ctl_add(out->card, snd_ctl_new1(controls, NULL));
	if (error)
		return error;
	strscpy(out->card->driver, driver);
	strscpy(out->card->shortname, name);
	strscpy(out->card->longname, name);
	hrtimer_init(&out->timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_SOFT);
	out->timer.function = period_ended;
	pcm->private_data = out;
	snd_pcm_set_ops(pcm, SNDRV_PCM_STREAM_PLAYBACK, &pcm_ops);
	snd_pcm_set_managed_buffer_all(pcm, SNDRV_DMA_TYPE_VMALLOC, NULL, 0, 0);
	return snd_card_register(out->card);
}

static void remove_cards(void)
{
	if (added.card)
		snd_card_free(added.card);
	if (jack.card)
		snd_card_free(jack.card);
	if (hdmi.card)
		snd_card_free(hdmi.card);
	platform_device_unregister(board);
}

static int add_cards(void)
{
	int error;

	board = platform_device_register_simple("pi_cards", PLATFORM_DEVID_NONE, NULL, 0);
	if (IS_ERR(board))
		return PTR_ERR(board);
	error = add_card(&hdmi, "vc4hdmi0", "vc4-hdmi", "vc4-hdmi-0", hdmi_controls);
	if (!error && with_jack)
		error = add_card(&jack, "Headphones", "bcm2835_headpho", "bcm2835 Headphones",
				 jack_controls);
	for (int n = 0; !error && n < ARRAY_SIZE(addable); n++)
		if (!strcmp(added_id, addable[n].id))
			error = add_card(&added, added_id, "stand-in", added_id, addable[n].controls);
	if (error)
		remove_cards();
	return error;
}

module_init(add_cards);
module_exit(remove_cards);
MODULE_DESCRIPTION("Stand-ins for the Raspberry Pi's own sound cards");
MODULE_LICENSE("GPL");
